import "./saved.js";
