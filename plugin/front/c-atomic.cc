/* Respell an atomic statement that nvc accepts as one that GCC's parser does.

   Braces around a lone statement go, as do parentheses around a whole right
   side, and "x = a + x - b" becomes "x += a + 0 - b".  */

#include "front/c-parts.h"

typedef std::vector<cpp_token> token_list;

static int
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

/* The places of the tokens that are outside all brackets, or open one.  */
static std::vector<size_t>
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

static token_list
slice (const token_list &tokens, size_t from, size_t to)
{
  return token_list (tokens.begin () + from, tokens.begin () + to);
}

static void
append (token_list *tokens, const token_list &more)
{
  tokens->insert (tokens->end (), more.begin (), more.end ());
}

static bool
is_wrapped (const token_list &tokens, cpp_ttype opener)
{
  return tokens.size () >= 2 && tokens[0].type == opener
         && depth_change (tokens.back ()) < 0
         && outer_places (tokens).size () == 1;
}

static token_list
without_parentheses (token_list tokens)
{
  while (is_wrapped (tokens, CPP_OPEN_PAREN))
    tokens = slice (tokens, 1, tokens.size () - 1);
  return tokens;
}

static std::string
spelling (const token_list &tokens)
{
  std::string text;
  for (const cpp_token &token : without_parentheses (tokens))
    text += (const char *)cpp_token_as_text (parse_in, &token);
  return text;
}

static bool
ends_operand (const cpp_token &token)
{
  return token.type == CPP_NAME || token.type == CPP_NUMBER
         || token.type == CPP_CHAR || token.type == CPP_PLUS_PLUS
         || token.type == CPP_MINUS_MINUS || depth_change (token) < 0;
}

/* Where each term of SUM ends; nothing if an operator binds less tightly.  */
static std::vector<size_t>
term_ends (const token_list &sum)
{
  std::vector<size_t> ends;
  for (size_t place : outer_places (sum))
    {
      cpp_ttype type = sum[place].type;
      if (place == 0 || !ends_operand (sum[place - 1]) || type > CPP_LSHIFT_EQ
          || type == CPP_OPEN_PAREN || type == CPP_MULT || type == CPP_DIV
          || type == CPP_MOD)
        continue;
      if (type != CPP_PLUS && type != CPP_MINUS)
        return {};
      ends.push_back (place);
    }
  ends.push_back (sum.size ());
  return ends;
}

/* What follows TARGET in the assignment of VALUE to it.  */
static token_list
respell_assignment (const token_list &target, cpp_token sign,
                    const token_list &value)
{
  std::vector<size_t> ends = term_ends (value);
  token_list result = { sign };
  size_t start = 0;
  for (size_t end : ends)
    {
      if (ends.size () > 2 && (start == 0 || value[start - 1].type == CPP_PLUS)
          && spelling (slice (value, start, end)) == spelling (target))
        {
          /* The zero has the target's type, so that the sum keeps its own.  */
          result[0].type = CPP_PLUS_EQ;
          append (&result, slice (value, 0, start));
          append (&result, c_marker_code ("(0 ?", sign.src_loc));
          append (&result, target);
          append (&result, c_marker_code (": 0)", sign.src_loc));
          append (&result, slice (value, end, value.size ()));
          return result;
        }
      start = end + 1;
    }
  append (&result, value);
  return result;
}

/* EXPRESSION has no semicolon.  In "v = x = ...", the last "=" updates.  */
static token_list
respell_expression (const token_list &expression, bool updates)
{
  size_t start = 0, after_sign = 0;
  for (size_t place : outer_places (expression))
    if (expression[place].type == CPP_EQ)
      {
        start = after_sign;
        after_sign = place + 1;
      }
  if (!updates || !after_sign)
    return expression;
  token_list result = slice (expression, 0, after_sign - 1);
  append (&result, respell_assignment (
                       slice (expression, start, after_sign - 1),
                       expression[after_sign - 1],
                       without_parentheses (slice (expression, after_sign,
                                                   expression.size ()))));
  return result;
}

bool
c_atomic_ends (const cpp_token &token, int *depth)
{
  *depth += depth_change (token);
  return *depth <= 0
         && (token.type == CPP_SEMICOLON || token.type == CPP_CLOSE_BRACE);
}

token_list
c_atomic_respell (const directive *parsed, const token_list &statement)
{
  bool updates = !directive_find (parsed, CLAUSE_READ)
                 && !directive_find (parsed, CLAUSE_WRITE);
  bool is_block = is_wrapped (statement, CPP_OPEN_BRACE);
  token_list inside
      = is_block ? slice (statement, 1, statement.size () - 1) : statement;
  token_list result;
  size_t start = 0, count = 0;
  for (size_t place : outer_places (inside))
    if (inside[place].type == CPP_SEMICOLON)
      {
        append (&result,
                respell_expression (slice (inside, start, place), updates));
        result.push_back (inside[place]);
        start = place + 1;
        count++;
      }
  if (start != inside.size ())
    return statement;
  if (is_block && count != 1)
    {
      result.insert (result.begin (), statement.front ());
      result.push_back (statement.back ());
    }
  return result;
}
