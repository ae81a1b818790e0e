"""The factors and dimensions in the vocabulary, against pint's."""

import pint
import pytest

from mathtypos.reasoning.figures.units import meanings, measure, ratios, read_unit

REGISTRY = pint.UnitRegistry()
BASES = {
    "length": "meter",
    "mass": "kilogram",
    "time": "second",
    "current": "ampere",
    "amount": "mole",
    "data": "byte",
}
# What a spelling means, in order, where pint has no such name or gives it one meaning only.
MEANINGS = {
    "km": "kms Km",
    "kg": "kgs Kg kilo kilos",
    "inch": "in",
    "4840 yard**2": "acre acres",
    "ampere": "amps",
    "microgram": "mcg",
    "microsecond": "usec μsec",
    "millisecond": "msecs millis",
    "second": "secs",
    "minute": "mins",
    "hour": "h hrs",
    "week": "wk wks",
    "meter; minute": "m",
    "foot**2": "sqft",
    "km/hour": "kph kmh",
    "nautical_mile": "nmi",
    "kHz": "KHz",
    "1/second": "fps qps QPS rps RPS tps TPS IOPS",
    "1/minute": "rpm RPM bpm",
    "ton; tonne; long_ton": "ton tons",
    "ounce; troy_ounce; fluid_ounce; imperial_fluid_ounce": "oz ounce ounces",
    "fluid_ounce; imperial_fluid_ounce": "floz",
    "gallon; imperial_gallon": "gal gallon gallons",
    "quart; imperial_quart": "qt quart quarts",
    "pint; imperial_pint": "pint pints",
    "cup; 240 ml; 250 ml; imperial_cup": "cup cups",
    "tablespoon; 15 ml; 20 ml": "tbsp tablespoon tablespoons",
    "teaspoon; 5 ml": "tsp teaspoon teaspoons",
    "calorie; kilocalorie": "cal calorie calories",
    "kilocalorie": "Cal",
    "horsepower; metric_horsepower": "hp horsepower",
    "month; 29.5 day": "month months",
    "year; 363 day": "yr yrs year years",
    "10 year": "decade decades",
    "KiB": "kiB",
    "Kibit": "Kibit",
    "bit/s": "bps",
    "Tbit/s": "Tbps",
    "Tbit": "Tbit terabit terabits",
    "TB/s": "TBps",
    "Tbit; TB; TiB": "Tb tb",
}
for si, binary, word in [("k", "Ki", "kilo"), ("M", "Mi", "mega"), ("G", "Gi", "giga")]:
    upper = si.upper()
    MEANINGS[f"{si}bit; {binary}bit"] = f"{si}bit {upper}bit {word}bit {word}bits"
    MEANINGS[f"{si}bit; {binary}bit; {si}B; {binary}B"] = f"{upper}b {si.lower()}b"
    MEANINGS[f"{si}bit/s; {binary}bit/s"] = f"{si}bps {upper}bps"
    MEANINGS[f"{si}B/s; {binary}B/s"] = f"{si}Bps {upper}Bps"
for si, word in zip("kMGTPE", ["kilo", "mega", "giga", "tera", "peta", "exa"], strict=True):
    MEANINGS[f"{si}B; {si.upper()}iB"] = f"{si}B {si.upper()}B {word}byte {word}bytes"
NAMES = {
    spelling: names.split("; ") for names, spellings in MEANINGS.items() for spelling in spellings.split()
}
NAMES["centuries"] = ["century"]


@pytest.mark.parametrize(
    "spelling", [name for name, each in meanings().items() if each[0].dimension[0][0] != "money"]
)
def test_each_meaning_is_what_pint_says(spelling):
    names = NAMES.get(spelling, [spelling])
    assert len(names) == len(meanings()[spelling])
    for name, meaning in zip(names, meanings()[spelling], strict=True):
        bases = " * ".join(f"{BASES[base]} ** {power}" for base, power in meaning.dimension)
        assert REGISTRY(name).to(bases).magnitude == pytest.approx(
            float(meaning.size.middle), rel=1e-9, abs=0
        )


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("km per hour", "km/hour"),
        ("miles an hour", "mile/hour"),
        ("kg·m/s²", "newton"),
        ("m s^-2", "m/s**2"),
        ("square feet", "foot**2"),
        ("cubic centimetres", "cm**3"),
        ("requests/s", "1/s"),
        ("KB per request", "kB"),
        ("kW h", "kWh"),
        ("fl oz", "fluid_ounce"),
    ],
)
def test_a_phrase_is_read_whole(phrase, name):
    unit, end = read_unit(phrase, 0)
    meaning = measure(unit)
    bases = " * ".join(f"{BASES[base]} ** {power}" for base, power in meaning.dimension)
    assert end == len(phrase)
    assert REGISTRY(name).to(bases).magnitude == pytest.approx(float(meaning.size.middle), rel=1e-9, abs=0)


def test_unlike_dimensions_do_not_convert():
    assert not ratios((("km", 1),), (("kg", 1),))


@pytest.mark.parametrize("phrase", ["in the box", "apples", "A few"])
def test_english_is_no_unit(phrase):
    assert read_unit(phrase, 0) == ((), 0)
