"""A self-signed certificate, since a phone lends its camera only to an https page."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from server.files.saving import save

_LIFE = timedelta(days=800)
"""Apple refuses a certificate that lasts over 825 days."""
_LEEWAY = timedelta(days=2)


def ensure_certificate(path: Path, address: str) -> None:
    """Writes a certificate with its key, unless the old one still fits: a phone warns of each new one."""
    name = x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))])
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        pem = path.read_bytes()
        serialization.load_pem_private_key(pem, None)
        old = x509.load_pem_x509_certificate(pem)
        is_ours = old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value == name
        if is_ours and old.not_valid_after_utc > datetime.now(UTC) + _LEEWAY:
            return
    save(path, _new_pem(name))
    path.chmod(0o600)


def _new_pem(name: x509.SubjectAlternativeName) -> bytes:
    key, since = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - _LEEWAY
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Geheimnisnacht")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(since)
        .not_valid_after(since + _LIFE)
        .add_extension(name, critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    return certificate.public_bytes(pem) + key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
