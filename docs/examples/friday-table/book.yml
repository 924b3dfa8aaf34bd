format: 1
title: 週五團
script: zh-hant
extends: ../lantern-port
accent: 150
