"""Usage: pack_wheel.py FOLDER VERSION TAG README OUTPUT

Writes a wheel of FOLDER/talewick, with the licences in FOLDER/licences. The same files always give the same bytes.
"""

import base64
import hashlib
import sys
import zipfile
from pathlib import Path

METADATA = """\
Metadata-Version: 2.1
Name: talewick
Version: {version}
Summary: Random tables, adventure games and stories, extended by Lua plugins
License: MIT
Classifier: Programming Language :: Python :: Implementation :: CPython
Classifier: Typing :: Typed
Requires-Python: >=3.10
Description-Content-Type: text/markdown

"""


def files_under(folder: Path, prefix: str) -> dict[str, bytes]:
    return {f"{prefix}/{path.name}": path.read_bytes() for path in sorted(folder.iterdir())}


def record_line(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def wheel_description(tag: str) -> str:
    """A file's name joins its platforms with dots, and this has a line for each."""
    interpreter, _, platforms = tag.rpartition("-")
    tags = "".join(f"Tag: {interpreter}-{platform}\n" for platform in platforms.split("."))
    return f"Wheel-Version: 1.0\nGenerator: talewick\nRoot-Is-Purelib: false\n{tags}"


def main(folder: str, version: str, tag: str, readme: str, output: str) -> None:
    about = f"talewick-{version}.dist-info"
    files = files_under(Path(folder, "talewick"), "talewick")
    files |= files_under(Path(folder, "licences"), f"{about}/licenses")
    files[f"{about}/METADATA"] = METADATA.format(version=version).encode() + Path(readme).read_bytes()
    files[f"{about}/WHEEL"] = wheel_description(tag).encode()
    record = "".join(record_line(name, contents) for name, contents in files.items())
    files[f"{about}/RECORD"] = f"{record}{about}/RECORD,,\n".encode()
    with zipfile.ZipFile(output, "w") as wheel:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name.endswith(".so") else 0o100644) << 16
            wheel.writestr(entry, contents, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main(*sys.argv[1:])
