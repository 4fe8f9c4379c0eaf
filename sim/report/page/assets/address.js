// The address says what is shown, so that it can be passed on: "#finding-3", "#scenario-2&run=1", and then
// whichever of the machine, the time and the range have changed since that was opened.

const timesInAddress = ["time", "from", "to"];

function choiceAddress({ scenario, finding, sight }) {
  if (finding) return `#finding-${allFindings.findIndex((each) => each.finding === finding) + 1}`;
  const run = sight ? `&run=${scenario.sights.indexOf(sight) + 1}` : "";
  return `#scenario-${scenarios.indexOf(scenario) + 1}${run}`;
}

function viewAddress() {
  const hasChanged = (key) => view.run && view[key] !== view.opening[key];
  return [
    choiceAddress(view),
    ...(hasChanged("machine") ? [`machine=${encodeURIComponent(view.machine.name)}`] : []),
    ...timesInAddress.filter(hasChanged).map((key) => `${key}=${Math.round(view[key]) / second}`),
  ].join("&");
}

let addressedChoice = null,
  addressTimer = 0;

// Each choice is a step for the browser's Back button.
function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  if (!view.scenario) return;
  const isNewStep = addressedChoice !== null && addressedChoice !== choiceAddress(view);
  addressedChoice = choiceAddress(view);
  if (location.hash !== viewAddress())
    history[isNewStep ? "pushState" : "replaceState"](null, "", viewAddress());
}

// An address that names nothing opens the first scenario.
function followAddress() {
  const [name, ...rest] = location.hash.split("&"),
    settings = new URLSearchParams(rest.join("&"));
  const numbered = (kind, items) => name.startsWith(`#${kind}-`) && items[name.slice(kind.length + 2) - 1];
  const entry = numbered("finding", allFindings),
    scenario = numbered("scenario", scenarios),
    sight = scenario?.sights?.[settings.get("run") - 1];
  addressedChoice = null;
  if (entry) choose(entry.scenario, entry);
  else if (sight) choose(scenario, { sight });
  else chooseScenario(scenario || scenarios[0]);
  if (view.run) {
    const [time, from, to] = timesInAddress.map((key) => {
      const given = Math.round(parseFloat(settings.get(key)) * second);
      return Number.isFinite(given) ? given : view[key];
    });
    goTo(time, machineNamed(settings.get("machine")) ?? view.machine);
    if (settings.has("from") || settings.has("to")) show(rangeOf(from, to - from));
  }
  writeAddress();
}

// Browsers refuse an address that changes in every frame of a drag.
painters.push(() => {
  if (addressedChoice === null) return;
  if (addressedChoice !== choiceAddress(view)) writeAddress();
  else addressTimer ||= setTimeout(writeAddress, 300);
});
addEventListener("hashchange", followAddress);
