// Two conveniences on a draft's page. Everything works without them.
const form = document.forms.work;
const onEnter = document.querySelector(".on-enter");

// Enter in a field comes back to that field.
form.addEventListener("focusin", (event) => { onEnter.value = event.target.name ?? ""; });

// Enter sends a message, and Shift+Enter breaks the line. An input method's own Enter does neither.
form.elements.message.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    form.requestSubmit(onEnter);
  }
});
