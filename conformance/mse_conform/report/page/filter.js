const form = document.getElementById("filter");
const rows = [...document.querySelectorAll("tbody tr[data-status]")];

function filter() {
  const words = form.elements.words.value.toLowerCase().split(/\s+/);
  const status = form.elements.status.value;
  for (const row of rows) {
    const content = row.textContent.toLowerCase();
    row.hidden = (status !== "" && row.dataset.status !== status) || !words.every((word) => content.includes(word));
  }
  form.elements.shown.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.hidden = false;
filter();
