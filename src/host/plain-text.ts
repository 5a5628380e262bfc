import { oneLine } from '../core/render/document';

/** Notifications and prompts turn [label](target) into a link, which could run a command. */
export const withoutLinks = (text: string): string => oneLine(text).replaceAll('](', ']\u200b(');

/** Quick picks turn $(name) into an icon. */
export const withoutIcons = (text: string): string => oneLine(text).replaceAll('$(', '$\u200b(');
