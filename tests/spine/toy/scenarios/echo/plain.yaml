version: 1
role: echo
cases:
  - name: one-word
    shows: [TOY-ECHO-01]
    steps:
      - do: say
        word: hello
        expect: [{requirement: TOY-ECHO-01, method: say, result: olleh}]
  - name: shout
    needs: [shout]
    steps: [{do: shout}]
