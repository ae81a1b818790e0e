"""Keys and sealed files.

A sealed file is an age file for X25519 recipients. Inside it is UTF-8 JSON Lines: a header with the
format's version and the scope, then the cases. No error quotes a key or a case.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from evals.cases import Case, parse_cases
from evals.lines import InputError, objects_in, read_bytes
from evals.math_symbolic_equivalence.scoring import SCHEMA
from mathtypos.equivalence import Scope
from mathtypos.project.decoding import NotTextError, decode

FORMAT, VERSION = "mathtypos-holdout", 1
KEY_VARIABLE = "MATHTYPOS_HOLDOUT_KEY"
CHECKOUT = Path(__file__).resolve().parents[3]

_AGE_OPENINGS = (b"age-encryption.org/", b"-----BEGIN AGE ENCRYPTED FILE-----")


def _age() -> Any:
    try:
        import pyrage
    except ImportError:
        raise InputError("the holdout needs pyrage: pip install 'mathtypos[holdout]'") from None
    return pyrage


def write_new(path: Path, data: bytes, mode: int) -> None:
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
    except FileExistsError:
        raise InputError(f"{path} exists already, and is left as it is") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def make_key(path: Path) -> str:
    """Writes a private key in age's format, and returns its public key."""
    if path.resolve().is_relative_to(CHECKOUT):
        raise InputError(f"{path} is inside the checkout, where a private key could be committed")
    identity = _age().x25519.Identity.generate()
    write_new(path, f"# public key: {identity.to_public()}\n{identity}\n".encode(), 0o600)
    return str(identity.to_public())


def read_keys(path: Path | None) -> list[Any]:
    """The private keys in a file, or else in the environment."""
    source = str(path or KEY_VARIABLE)
    if "AGE-SECRET-KEY-" in source.upper():
        raise InputError(f"--key takes a file; to give the key itself, set {KEY_VARIABLE}")
    try:
        text = decode(read_bytes(path))[0] if path else os.environ.get(KEY_VARIABLE, "")
    except NotTextError as error:
        raise InputError(f"{source} is no key file: {error}") from None
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    if not lines:
        raise InputError(f"{path} holds no key" if path else f"no key: give --key FILE or set {KEY_VARIABLE}")
    age = _age()
    try:
        return [age.x25519.Identity.from_str(line) for line in lines]
    except (age.IdentityError, ValueError):
        raise InputError(f"{source} is not a private age key, which starts AGE-SECRET-KEY-1") from None


def seal(cases: list[Case], scope: Scope, public_keys: Sequence[str]) -> bytes:
    age = _age()
    try:
        recipients = [age.x25519.Recipient.from_str(key.strip()) for key in public_keys]
    except (age.RecipientError, ValueError):
        raise InputError("--recipient must be a public age key, which starts age1") from None
    records: list[dict[str, Any]] = [{"format": FORMAT, "version": VERSION, "scope": scope}]
    for case in cases:
        inputs = dict(zip(SCHEMA.inputs, case.inputs, strict=True))
        records.append(
            {"case_id": case.case_id, **inputs, "expected": case.expected, "category": case.category}
        )
    return bytes(age.encrypt("".join(json.dumps(record) + "\n" for record in records).encode(), recipients))


def unseal(path: Path, keys: list[Any]) -> tuple[list[Case], Scope]:
    """Decrypts in memory."""
    sealed, age = read_bytes(path), _age()
    if not sealed.lstrip().startswith(_AGE_OPENINGS):
        raise InputError(f"{path} is not a sealed file")
    try:
        payload = age.decrypt(sealed, keys)
    except (age.DecryptError, OSError) as error:
        raise InputError(f"cannot open {path}: the key is wrong or the file is damaged ({error})") from None
    records = objects_in(payload, str(path))
    _, header = next(records, (0, {}))
    if header.get("format") != FORMAT:
        raise InputError(f"{path} was not made by the seal command")
    if header.get("version") != VERSION or header.get("scope") not in get_args(Scope):
        raise InputError(f"{path} was sealed by a later release; update this checkout")
    return parse_cases(records, SCHEMA, str(path)), header["scope"]
