/* Meet the directives' nodes in the gimplifier.  */

#ifndef ACCPLUG_REGION_EXPAND_H
#define ACCPLUG_REGION_EXPAND_H

/* Install the hook, in any front end.  */
void expand_register ();

#endif
