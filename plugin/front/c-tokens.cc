/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take lists of preprocessor tokens apart.  */

#include "front/c-tokens.h"

int
depth_change (const cpp_token &token)
{
  switch (token.type)
    {
    case CPP_OPEN_PAREN:
    case CPP_OPEN_SQUARE:
    case CPP_OPEN_BRACE:
      return 1;
    case CPP_CLOSE_PAREN:
    case CPP_CLOSE_SQUARE:
    case CPP_CLOSE_BRACE:
      return -1;
    default:
      return 0;
    }
}

std::vector<size_t>
outer_places (const token_list &tokens)
{
  std::vector<size_t> places;
  int depth = 0;
  for (size_t place = 0; place < tokens.size (); place++)
    {
      if (depth == 0)
        places.push_back (place);
      depth += depth_change (tokens[place]);
    }
  return places;
}

token_list
slice (const token_list &tokens, size_t from, size_t to)
{
  return token_list (tokens.begin () + from, tokens.begin () + to);
}

void
append (token_list *tokens, const token_list &more)
{
  tokens->insert (tokens->end (), more.begin (), more.end ());
}

bool
is_wrapped (const token_list &tokens, cpp_ttype opener)
{
  return tokens.size () >= 2 && tokens[0].type == opener
         && depth_change (tokens.back ()) < 0
         && outer_places (tokens).size () == 1;
}

token_list
without_parentheses (token_list tokens)
{
  while (is_wrapped (tokens, CPP_OPEN_PAREN))
    tokens = slice (tokens, 1, tokens.size () - 1);
  return tokens;
}

std::string
spelling (const token_list &tokens)
{
  std::string text;
  for (const cpp_token &token : without_parentheses (tokens))
    text += (const char *)cpp_token_as_text (parse_in, &token);
  return text;
}

std::vector<token_list>
expressions_of (const token_list &statement)
{
  token_list inside = is_wrapped (statement, CPP_OPEN_BRACE)
                          ? slice (statement, 1, statement.size () - 1)
                          : statement;
  std::vector<token_list> found;
  size_t start = 0;
  for (size_t place : outer_places (inside))
    if (inside[place].type == CPP_SEMICOLON)
      {
        found.push_back (slice (inside, start, place));
        start = place + 1;
      }
  if (start != inside.size ())
    found.clear ();
  return found;
}
