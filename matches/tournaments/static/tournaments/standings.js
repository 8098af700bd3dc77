// Marks the reader's own row, since the standings are rendered once for everybody.
const own = document.querySelector("script[data-me]")?.getAttribute("data-me") ?? "";

function mark() {
  document.getElementById(own)?.classList.add("me");
}

document.addEventListener("live:swapped", mark);
mark();
