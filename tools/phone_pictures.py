"""Remakes the pictures of the phones' page, in Chromium."""

import os
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from hexfront_engine.collection import editing, importers
from hexfront_engine.rules.new_game import new_campaign
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves
from tools.phones import Phone, chromium, serving
from tools.pictures import OPENING, PICTURES, game_after

GAP = 24
FIGURES = """name,points,copies,id,faction,type,infiltrate
Anvil Tank,41,1,X31,Militia,vehicle,no
Lantern Scout Car,23,2,X12,Militia,vehicle,yes
Breacher Suits,17,3,X08,Militia,infantry,no
Fen Scouts,9,4,X02,Marsh Clans,infantry,no
Ridge Walker,142,1,X77,Marsh Clans,mech,no
Mortar Battery,30,1,X25,Militia,vehicle,no
Salt Rifles,7,6,X01,Marsh Clans,infantry,no"""


def shot(phone, size, dark):
    phone.page.set_viewport_size({"width": size[0], "height": size[1]})
    phone.page.emulate_media(color_scheme="dark" if dark else "light")
    phone.page.wait_for_timeout(500)
    return Image.open(BytesIO(phone.page.screenshot()))


def save(name, *rows):
    width = max(sum(each.width + GAP for each in row) for row in rows) + GAP
    height = sum(row[0].height + GAP for row in rows) + GAP
    sheet, top = Image.new("RGB", (width, height), "#8a8d96"), GAP
    for row in rows:
        left = (width - sum(each.width + GAP for each in row) + GAP) // 2
        for each in row:
            sheet.paste(each, (left, top))
            left += each.width + GAP
        top += row[0].height + GAP
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)


def main(saves):
    setup = new_campaign(["Ann", "Bo", "Cy"], seed=7, first=0)
    game = game_after(saves, "Border War", setup, OPENING)
    editing.import_lists(Collections(saves), "Ann", [importers.read_text(FIGURES)])

    def give(orders):
        for order in orders.split(";"):
            game.give(order)

    with serving(game.name, "--port", 0) as (_, links), chromium() as browser:
        ann, watcher = Phone(browser).sit(links["Ann"]), Phone(browser, touch=False)
        watcher.sit(links["watch"])
        ann.hex("B2", "C3")
        ann.see("Attack")
        tall, small = [shot(ann, (390, 760), False)], [shot(ann, (320, 568), True)]
        on_its_side = [shot(ann, (740, 360), False)]
        televisions = [shot(watcher, (1280, 720), False)]
        ann.tap("Attack", "Fight", "Anvil", "Lantern")
        tall.append(shot(ann, (390, 760), True))
        small.append(shot(ann, (320, 568), False))
        give("buy Ann Breacher;buy Ann Fen;buy Bo 19 Dune Skimmer;buy Bo 19 Dune Skimmer")
        give("buy Bo 30 Mortar Battery;next;next;next;destroy Ann 2;destroy Bo 1;neuter Bo 3")
        tall.append(shot(ann, (390, 760), False))
        on_its_side.append(shot(ann, (740, 360), True))
        televisions.append(shot(watcher, (1280, 720), True))
        give("concede Bo;next;move C5 C4;move C4 C3 7;next;overrun Ann;bid 200;bid 175;pass")
        give("field Marauder;field Hunchback;next;next;next;next;shrine 1206;next")
        tall.append(shot(ann, (390, 760), True))
        small += [shot(ann, (320, 568), True)]
        ann.tab("Standings")
        small += [shot(ann, (320, 568), False)]
    save("phones", tall)
    save("phone-sizes", small, on_its_side, [each.resize((800, 450)) for each in televisions])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HEXFRONT_SAVES"] = scratch
        main(Saves(Path(scratch)))
