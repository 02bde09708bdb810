// The signals that the subject was given, which the event `cancel` aborts.
let controllers = [];

export function signalFor(cancelled) {
  const controller = new AbortController();
  controllers.push(controller);
  if (cancelled) controller.abort();
  return controller.signal;
}

// Its call is over. Were it aborted with a later one, a subject could listen to the wrong signal unseen.
export function spare(signal) {
  controllers = controllers.filter((controller) => controller.signal !== signal);
}

export function cancel() {
  const open = controllers;
  controllers = [];
  for (const controller of open) controller.abort();
}
