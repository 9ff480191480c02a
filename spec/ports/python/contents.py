"""Usage: contents.py WHEEL. Checks its RECORD, and prints the installed version, requirements and licences."""

import base64
import csv
import hashlib
import importlib.metadata
import sys
import zipfile

import talewick

about = f"talewick-{talewick.VERSION}.dist-info"
with zipfile.ZipFile(sys.argv[1]) as wheel:
    listed = {name: (digest, size) for name, digest, size in csv.reader(wheel.read(f"{about}/RECORD").decode().split())}
    assert sorted(listed) == sorted(wheel.namelist()) and listed.pop(f"{about}/RECORD") == ("", "")
    for name, (digest, size) in listed.items():
        contents = wheel.read(name)
        assert base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=") == hashlib.sha256(contents).digest(), name
        assert int(size) == len(contents), name

installed = importlib.metadata.distribution("talewick")
licences = [path.stem for path in installed.files if path.parent.name == "licenses" and "Copyright" in path.read_text()]
print(installed.version, installed.requires, *sorted(licences))
