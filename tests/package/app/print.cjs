require('./survey.js').survey().then(console.log);
