version: 1
capabilities:
  shout: The subject can answer in capitals.
requirements:
  - {id: TOY-LOAD-01, level: MUST, title: the subject loads, text: It loads., source: none, fix: Make it load.}
  - {id: TOY-ECHO-01, level: MUST, title: say is answered with the looked-up word, text: It is., source: none, fix: Return it.}
  - {id: TOY-ECHO-02, level: SHOULD, title: a word is looked up once, text: It is., source: none, fix: Ask once.}
  - {id: TOY-ECHO-03, level: MUST, title: shout is in capitals, text: It is., source: none, fix: Use capitals., needs: [shout]}
  - {id: TOY-ECHO-04, level: MUST, title: it means well, text: It does., source: none, fix: Mean well., unobservable: Motives are private.}
