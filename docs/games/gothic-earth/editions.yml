# The edition that each page's calculators follow, for their label in other books.
- name: “哥特地球档案馆”规则速查版（D&D 5e，SRD 5.1）
