// Shows times in the visitor's own zone, and counts clocks down.

const twoDigits = (number) => String(number).padStart(2, "0");

export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${twoDigits(Math.floor(seconds % 60))}`;

export const clockTime = (date) => `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;

const day = (date) => `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;

// skew is how far the server's clock is ahead of this one, in milliseconds.
let skew = 0;

// setClock takes the Date header, which has only whole seconds. Following it closely would make the clocks stutter.
export function setClock(serverTime) {
  const measured = serverTime - Date.now() + 500;
  if (Math.abs(measured - skew) > 2000) skew = measured;
}

function timeLeft(until) {
  const seconds = Math.max(0, Math.ceil((until - Date.now() - skew) / 1000));
  const days = Math.floor(seconds / 86400);
  const hours = Math.floor(seconds / 3600) % 24;
  const rest = `${hours}:${minutes(seconds % 3600).padStart(5, "0")}`;
  return days > 0 ? `${days}d ${rest}` : rest;
}

function showCountdowns() {
  for (const clock of document.querySelectorAll("time.countdown")) {
    const text = timeLeft(new Date(clock.dateTime));
    if (clock.textContent !== text) clock.textContent = text;
  }
}

export function showTimes() {
  for (const time of document.querySelectorAll("time:not(.countdown)")) {
    const date = new Date(time.dateTime);
    time.textContent = `${day(date)} ${clockTime(date)}`;
  }
  for (const zone of document.querySelectorAll("[data-zone]")) {
    zone.textContent = `in your zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  }
  showCountdowns();
}

export function keepTime() {
  setInterval(showCountdowns, 100);
}
