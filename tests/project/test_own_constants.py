"""A project's `rules/` file sets one constant, and every answer that rests on it follows."""

import json

from project.projects import run_all, write

CONFIG = "site_name: 週五團\nplugins:\n  - rulebook:\n      calculators: [calculators]\n"
CHANGES = [
    (
        "stale_air",
        "MINUTES_PER_CUBIC_METER = 90",
        "sealed-room volume=3",
        {"safe_minutes": 270},
        "呼吸 4.5 小時：90 分鐘",
    ),
    ("reach", "CM_PER_SIZE = 50", "size size=5 weapon_size=4", {"reach": 3.6}, "4 × 0.5 米"),
    (
        "reach",
        "STEPPED_REACH = (0, 0, 0, 0, 1, 2, 2, 3)",
        "size size=5 weapon_size=7 weapon_reach=steps",
        {"reach": 4.6},
        "增加 3 米",
    ),
    ("size", "ADULT_SIZE = 7", "size size=9", {"strength": 1}, "比 7 高 2"),
    (
        "recovery",
        'ATTRIBUTE_REST_MINUTES = {"night": 6 * HOUR, "day": 12 * HOUR}',
        "recovery attribute_damage=1",
        {"minutes": 360},
        "休息 6 小時",
    ),
]


def test_values_and_working_follow_a_changed_constant(tmp_path):
    commands = []
    for number, (topic, line, call, *_) in enumerate(CHANGES):
        files = {"mkdocs.yml": CONFIG, f"calculators/infinite_horror/rules/{topic}.py": line}
        folder, words = write(tmp_path / str(number), files), f"infinite-horror/{call}".split()
        commands += [(folder, ["calc", *words, "--json"]), (folder, ["calc", *words])]
    outputs = (output for _, output, _ in run_all(commands))
    for _, line, _, values, working in CHANGES:
        assert values.items() <= json.loads(next(outputs))["values"].items(), line
        assert working in next(outputs), line
