# Draw with: talewick draw origin --from out.yaml
generators:
  origin:
    locale: en
    templates:
      - "{{ pick('z') }}{{ pick('b') }}"
lists:
  z:
    - "no"
    - "1.50"
  b:
    - u00e9ud83cudfb2
