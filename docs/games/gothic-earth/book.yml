format: 1
title: 哥特地球
script: zh-hans
summary: 以 D&D 5e 为基础的哥特恐怖战役。这里可以查到毅力、压力、新动作和疗伤的规则。
game: gothic-earth
credit: 本页是非官方摘要，依据“哥特地球档案馆”《玩家手册》的“规则速查”改写。裁定是本站由 AI 模型作出的解读，不代表原作者。
accent: 352
nav:
  - title: 角色与检定
    pages: [basics, resolve, special-rolls, armor, science]
  - title: 动作与反应
    pages: [combat, fanning, influence, targeted-strike, social, aim]
  - title: 状态与伤势
    pages: [stress, detached, conditions, healing]
featured: [special-rolls#calc-save, stress, resolve, combat, conditions, healing]
card_groups:
  rolls: 检定与毅力
  combat: 战斗
  action: 动作
  bonus-action: 附赠动作
  reaction: 反应
  condition: 状态
  rest: 休息与伤势
not_terms: [自然科学, 立即死亡]
conversion: {默认: 預設, 概率: 機率, 示例: 範例, “: 「, ”: 」}
