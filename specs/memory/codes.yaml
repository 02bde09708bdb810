version: 1
codes:
  waiver:
    library: {meaning: "The call raised for want of a library, which is this installation's fault.", transient: false}
    network: {meaning: "The call raised after the plugin had tried the network, from which the kit keeps it.", transient: false}
    lock: {meaning: "The call raised while the kit held the store's lock. No document says what it should do then.", transient: false}
    labelled: {meaning: "Host-written text came back under a label that the user's own words do not get.", transient: false}
    outranked: {meaning: "The fact is still stored, and the kit's own earlier question came back in its place.", transient: false}
    shared: {meaning: "The description says that facts go so far.", transient: false}
