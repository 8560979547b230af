export const coresTasks = {};
