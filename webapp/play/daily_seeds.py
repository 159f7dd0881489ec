"""Seeds that everyone shares for a day, and that nobody can work out from the source and the date."""

import hmac
from datetime import date


def daily_seed(secret: bytes, purpose: str, day: date) -> int:
    """Returns a 63-bit seed for one purpose on one day. One seed tells nothing of another, or of the secret.

    Pass the key that signs cookies, which every worker shares and every backup holds.
    """
    digest = hmac.digest(secret, f"daily {purpose} {day.isoformat()}".encode(), "sha256")
    return int.from_bytes(digest[:8]) >> 1
