# The edition that each page's calculators follow, for their label in other books.
- name: 規則維基版（核心規則依 2017 年版）
  pages:
    [blast, climb, cling, energy-pool-repeat, flight, improvised-weapon, jump, size, squeeze,
    suffocation, swim]
- name: 2017 年版
