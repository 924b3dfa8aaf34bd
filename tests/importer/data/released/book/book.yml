format: 1
title: 港灣
script: zh-hant
nav:
- new-item1
- new-item2
- new-item3
- new-item4
