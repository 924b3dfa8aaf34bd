format: 1
title: 無限恐怖
script: zh-hant
summary: 用 d10 骰池進行的 TRPG。這裡查得到移動、環境危害、體積與能量池的規則。
game: infinite-horror
credit: 本頁是非官方摘要，依據「無限恐怖TRPG規則維基」的〈一些其他規則〉改寫，核心規則依循 2017 年版。裁定是本站由 AI 模型做出的解讀，不代表原作者。
accent: 195
nav:
  - dice-pool
  - title: 移動
    pages: [climb, jump, swim, flight]
  - title: 傷害與危害
    pages: [health, blast, improvised-weapon, suffocation]
  - title: 感官
    pages: [darkness, tremorsense]
  - title: 體積與空間
    pages: [size, cling, squeeze]
  - title: 能量池與契約
    pages: [energy-pool, energy-pool-repeat, contract]
card_groups:
  dice: 檢定
  movement: 移動
  hazard: 傷害、危害與感官
  size: 體積
  energy: 能量池與契約
not_terms: [攀附點]
conversion: {預設: 默认, 機率: 概率, 公分: 厘米, 範例: 示例, 透過: 通过, 身分: 身份}
