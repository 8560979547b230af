export const randomnessTasks = {};
