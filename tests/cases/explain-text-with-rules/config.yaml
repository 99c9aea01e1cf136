rules:
  - {match: {name: annotated}, annotations: {team: a}}
  - {match: {name: annotated-too}, annotations: {team: b}}
  - {match: {name: "stripped*"}, hooks: strip}
  - {match: {name: kept}, hooks: keep}
  - {match: {name: converted}, hooks: convert}
  - {match: {name: dropped}, hooks: drop, wave: 3}
  - {match: {name: late}, wave: 2000}
  - {match: {name: [on-change, test]}, run: on-change}
