greeting: hello # A comment.
map: {list: [1, 2.5, 1000000, x, null], "dotted.key": true, none: null}
rows: [{name: a, size: 1, tag: "<"}, {name: b, size: 2}, {name: c, size: 3}]
