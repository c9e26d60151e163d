/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Respell an atomic statement that nvc accepts as one that GCC's parser does.

   Braces around a lone statement go, as do parentheses around a whole right
   side, and "x = a + x - b" becomes "x += a + 0 - b".  */

#include "front/c-parts.h"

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
  std::vector<token_list> expressions = expressions_of (statement);
  if (expressions.empty ())
    return statement;
  token_list result;
  for (const token_list &expression : expressions)
    {
      append (&result, respell_expression (expression, updates));
      append (&result, c_marker_code (";", statement.back ().src_loc));
    }
  if (expressions.size () > 1)
    {
      result.insert (result.begin (), statement.front ());
      result.push_back (statement.back ());
    }
  return result;
}
