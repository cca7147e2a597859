apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: widgets, kind: Widget}
  versions:
    - {name: v0, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status:
              type: object
              required: [ready]
              properties: {ready: {type: boolean}}
            spec:
              type: object
              required: [colour]
              properties:
                colour: {type: string, enum: [red, green], default: red}
                size: {type: integer, minimum: 1, maximum: 10, exclusiveMaximum: true}
                even: {type: integer, multipleOf: 2}
                ratio: {type: number}
                code: {type: string, pattern: '^\pL+$', minLength: 2, maxLength: 3}
                port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                note: {type: string, nullable: true}
                tags: {type: array, maxItems: 2, x-kubernetes-list-type: set, items: {type: string}}
                labels: {type: object, maxProperties: 1, additionalProperties: {type: string}}
                flat: {type: object, additionalProperties: true}
                closed: {type: object}
                open:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {closed: {type: object}}
                openItems: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}
                embedded: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                parts:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, side]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, side: {type: string, default: left}}
                source:
                  type: object
                  properties: {url: {type: string}, file: {type: string}, key: {type: string}}
                  oneOf: [{required: [url]}, {required: [file]}]
                  not: {required: [file, key]}
                address: {type: string, oneOf: [{format: ipv4}, {format: ipv6}]}
