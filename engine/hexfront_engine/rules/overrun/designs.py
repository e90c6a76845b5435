"""The Standard Designs that every group starts with, by tons."""

_BY_TONS = {
    20: "Locust LCT-1V, Stinger STG-3R, Wasp WSP-1A",
    25: "Commando COM-2D",
    30: "Javelin JVN-10N, Spider SDR-5V, UrbanMech UM-R60, Valkyrie VLK-QA",
    35: "Firestarter FS9-H, Jenner JR7-D, Ostscout OTT-7J, Panther PNT-9R",
    40: "Assassin ASN-21, Cicada CDA-2A, Clint CLNT-2-3T, Hermes II HER-2S, Vulcan VL-2T, "
    "Whitworth WTH-1",
    45: "Blackjack BJ-1, Hatchetman HCT-3F, Phoenix Hawk PXH-1, Vindicator VND-1R",
    50: "Centurion CN9-A, Enforcer ENF-4R, Hunchback HBK-4G, Trebuchet TBT-5N",
    55: "Dervish DV-6M, Griffin GRF-1N, Scorpion SCP-1N, Shadow Hawk SHD-2H, Wolverine WVR-6R",
    60: "Dragon DRG-1N, Ostroc OSR-2C, Ostsol OTL-4D, Quickdraw QKD-4G, Rifleman RFL-3N",
    65: "Catapult CPLT-C1, Crusader CRD-3R, JagerMech JM6-S, Thunderbolt TDR-5S",
    70: "Archer ARC-2R, Grasshopper GHR-5H, Warhammer WHM-6R",
    75: "Marauder MAD-3R, Orion ON1-K",
    80: "Awesome AWS-8Q, Charger CGR-1A1, Goliath GOL-1H, Victor VTR-9B, Zeus ZEU-6S",
    85: "BattleMaster BLR-1G, Stalker STK-3F",
    90: "Cyclops CP-10-Z",
    95: "Banshee BNC-3E",
    100: "Atlas AS7-D",
}

STANDARD_DESIGNS = {name: tons for tons, names in _BY_TONS.items() for name in names.split(", ")}
