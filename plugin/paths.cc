/* Find the files that come with the plugin, installed or in the build tree.  */

#include "compat.h"
#include "paths.h"

const char *
plugin_file (const char *name)
{
  Dl_info self;
  dladdr ((void *)plugin_file, &self);
  std::string path = lrealpath (self.dli_fname);
  path.erase (path.rfind ('/') + 1);
  return lrealpath ((path + name).c_str ());
}
