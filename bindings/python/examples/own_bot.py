"""Is a bot of your own better than `soldier`?"""

import math

import enfilade
from enfilade import Command, View


def huddler(view: View) -> Command:
    """Stays with its team, makes for the middle, and shoots the nearest enemy."""
    if view.enemies:
        enemy = min(view.enemies, key=lambda body: math.dist(body.position, view.position))
        return Command(look_at=enemy.position, attack="fire")
    if view.sounds:
        return Command(look_at=view.sounds[0], go_to=view.sounds[0])
    if view.health <= 30 or view.magazines == 0:
        return Command(go_to=view.home)
    return Command(go_to=(50, 45))


result = enfilade.tournament("hybrid", "soldier", huddler, matches=20, minutes=3)
print(result)
