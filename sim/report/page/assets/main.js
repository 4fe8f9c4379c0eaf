// Picks the theme and opens the page.

function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  byId("theme").textContent = isDark ? "Light" : "Dark";
  colours.clear();
  show();
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = () => setTheme(prefersDark.matches);
byId("theme").onclick = () => setTheme(document.documentElement.dataset.theme !== "dark");
byId("skip").onclick = () => byId("views").focus();
addEventListener("resize", () => {
  shrinkReadouts();
  show();
});

setTheme(prefersDark.matches);
listScenarios();
followAddress();
