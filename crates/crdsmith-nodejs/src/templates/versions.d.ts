// What `utilities.ts` needs of the generated `versions` module, so that it can be checked and compiled here.
export declare const providerVersion: string | undefined;
