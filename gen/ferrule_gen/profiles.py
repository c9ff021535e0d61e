"""The profiles, which restrict numbers and define canonical bytes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Profile:
    constant: str  # Its frl_profile.
    test: str  # The runtime's test of a number.
    only_integers: bool


PROFILES = {
    "jcs-rfc8785-integer-v1": Profile(
        "frl_profile_safe_integer", "frl_number_is_safe_integer", only_integers=True
    ),
    "jcs-integer64-v1": Profile("frl_profile_integer64", "frl_number_is_integer64", only_integers=True),
    "jcs-rfc8785-v1": Profile("frl_profile_rfc8785", "frl_number_is_rfc8785", only_integers=False),
}
