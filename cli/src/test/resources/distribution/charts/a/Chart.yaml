# Comments and unknown fields do not survive packaging.
apiVersion: v2
name: a
version: 1.0.0
appVersion: "1.10"
description: Alpha <chart> for the 世界, with a description that goes on past fifty columns and past eighty too
keywords: [web, Fast]
home: http://example.com/a
sources: [http://example.com/source, http://example.com/other]
maintainers: [{name: A, email: a@example.com}, {name: B}]
annotations: {plain: text, org.opencontainers.image.title: other, org.opencontainers.image.url: own}
unknown: 1
