kind: Third
