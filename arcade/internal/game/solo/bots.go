package solo

// BotPrefix starts every bot's name, in versus and in the world.
const BotPrefix = "bot-"
