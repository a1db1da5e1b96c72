// Two conveniences on a draft's page. Everything works without them.
const form = document.forms.work;
const onEnter = document.querySelector(".on-enter");

// Enter in a field comes back to that field.
form.addEventListener("focusin", (event) => { onEnter.value = event.target.name ?? ""; });

// Enter sends a message or updates a row, and Shift+Enter breaks the line. An input method keeps its own Enter.
form.addEventListener("keydown", (event) => {
  if (!event.target.matches(".chat textarea, .row textarea")) return;
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    form.requestSubmit(onEnter);
  }
});
