# A town: its residents as a cast, and a gazetteer in Markdown that is about those same people.
# It uses the shipped tables for given names, shops, rumours, hooks and the town itself.
lists:
  town.family: [
    Ashdown, Barlow, Bellamy, Birkett, Blythe, Cardew, Catchpole, Cobb, Dimmock, Drury, Fairweather, Fenn, Garland,
    Gosling, Hartop, Hollis, Inchbald, Jessop, Kemble, Larkin, Lovell, Mabey, Nettleton, Orpin, Pargeter, Quill, Rudge,
    Sallow, Thackray, Tuck, Underhay, Varley, Whitlock, Wren, Yelland,
  ]
  town.street: [Bell Yard, Candle Row, Ferry Steps, Goose Green, High Street, Mill Lane, Pound Close, Tanners' Walk]
  town.trade:
    - { text: farmhand, weight: 8 }
    - { text: weaver, weight: 5 }
    - { text: servant, weight: 5 }
    - { text: carter, weight: 3 }
    - { text: fisher, weight: 3 }
    - { text: baker, weight: 2 }
    - { text: brewer, weight: 2 }
    - { text: carpenter, weight: 2 }
    - { text: tanner, weight: 2 }
    - chandler
    - clerk
    - cooper
    - mason
    - miller
    - smith
  town.quarrel:
    - a boundary hedge
    - a borrowed ladder
    - the better pew
    - a goose that changed owners
    - an unpaid share of a well
    - a remark made at a funeral
    - the judging of a marrow
    - a chimney that smokes sideways
    - a song with the names left in
    - the weight of a sack of flour
  # No two officers have the same post.
  town.office:
    deck: true
    entries: [bell-ringer, ale-taster, keeper of the weights, warden of the ferry, crier, pound-keeper, almoner]

generators:
  town.resident:
    vars:
      surname: "{{ pick('town.family') }}"
      sex: "{{ random(['female', 'male']) }}"
    fields:
      name: "{{ generate('table.name.given', with: {gender: sex, people: 'human'}) }} {{ surname }}"
      family: "{{ surname }}"
      gender: "{{ sex }}"
      age: { template: "{{ roll('2d85kl1') }}", type: number }
      trade: "{{ age >= 14 ? pick('town.trade') }}"
      street: "{{ pick('town.street') }}"
      can_read: { template: "{{ trade == 'clerk' or age >= 8 and roll('d4') == 1 }}", type: boolean }

  town.residents:
    cast:
      generate: town.resident
      count: 500
      relations:
        parent:
          if: "{{ member.age < 50 }}"
          where: "{{ other.family == member.family and other.age - member.age >= 18 and other.age - member.age <= 45 }}"
        spouse:
          mutual: true
          if: "{{ member.age >= 20 and roll('d6') <= 4 }}"
          where: "{{ other.family != member.family and (other.age - member.age)|abs <= 10 }}"
        rival:
          if: "{{ member.age >= 16 and roll('d3') == 1 }}"
          where: "{{ other.age >= 16 and other.name != member.spouse }}"
      fields:
        quarrel: "{{ rival ? pick('town.quarrel') }}"

  # The residents are drawn first, so one seed gives the same people here as in town.residents.
  town.gazetteer:
    lines: true
    templates: |
      {% set residents = generate('town.residents') %}
      {% set town = generate('table.settlement', with: {size: 'village'}) %}
      # {{ town.name }}

      {{ town.setting }} {{ town.known_for }} {{ town.trouble }}

      The parish roll has {{ residents|length }} names.

      ## Officers

      | Post | Held by | Age | Trade | Street |
      |---|---|---|---|---|
      {% for person in residents %}
      {% if person.can_read and person.age >= 35 and remaining('town.office') > 2 %}
      | {{ pick('town.office')|upper_first }} | {{ person.name }} | {{ person.age }} | {{ person.trade }} | {{ person.street }} |
      {% endif %}
      {% endfor %}

      ## Shops

      {% for shop in generate('table.shop', 3) %}
      - **{{ shop.sign }}**, {{ shop.kind }}. For sale: {{ shop.stock }}.
      {% endfor %}

      ## Quarrels

      {% set told = 0 %}
      {% for person in residents %}
      {% if person.rival and told < 5 %}
      {% set told = told + 1 %}
      - {{ person.name }} of {{ person.street }} has not forgiven {{ person.rival }} over {{ person.quarrel }}.
      {% endif %}
      {% endfor %}

      ## What people say

      {% for rumour in generate('table.rumour', 4) %}
      - {{ rumour.rumour }}
      {% endfor %}

      ## Work for strangers

      {{ generate('table.hook') }}
