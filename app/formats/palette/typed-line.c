#include "config.h"

#include "app/formats/palette/typed-line.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"

#define HEX "[0-9a-f]"
#define GAP "[\\s,;:|/\"']+"
/* English that is spelt in hex digits. */
#define HEX_WORD "(ace|add|bad|bed|bee|cab|dad|dec|def|fab|fad|fed|fee|feb|decade|facade)"
#define OTHER_HEX_WORD "(added|beef|cafe|dead|face|fade|faded|feed)"
#define HEX_COLOR "(#|0x)?(" HEX "{3}|" HEX "{6}|" HEX "{8})"
#define CSS_COLOR "rgba?\\(\\s*(\\d+)" GAP "(\\d+)" GAP "(\\d+)(\\s*[,/]\\s*1(\\.0*)?)?\\s*\\)"
#define THREE_NUMBERS                                                                              \
  "^[[({\\s,|\"']*(\\d{1,3})" GAP "(\\d{1,3})" GAP "(\\d{1,3})(?=$|[])}]|" GAP ")"
#define WORD_ENDS " \t,;:=|\"'()[]{}"

/* Each is compiled once, and stays. */
static const GRegex *
compile (const char *pattern)
{
  static GMutex lock;
  static GHashTable *compiled;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (compiled == NULL)
    compiled = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (compiled, pattern))
    g_hash_table_insert (
        compiled, (gpointer) pattern,
        g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL));
  return g_hash_table_lookup (compiled, pattern);
}

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match (compile (pattern), text, G_REGEX_MATCH_DEFAULT, NULL);
}

static gboolean
fail_unknown (GError **error)
{
  return sc_fail (error, _ ("This is not a color such as #3584e4 or 53 132 228"));
}

/* After a #, a word starts a comment unless it is a color or nearly one: "#12345g" and "#fffff"
 * are mistakes, and "#greens" is not. */
static gboolean
is_comment (const char *line)
{
  return matches ("^(;|//|#" OTHER_HEX_WORD "\\b)", line)
         || (matches ("^#[^\\s\\d,;]*($|[\\s,;])", line)
             && !matches ("^#(" HEX "{2,}|" HEX "{4}\\w\\w)($|[\\s,;:=|#\"'(])", line));
}

/* The pattern's first three groups are the numbers. */
static gboolean
add_numbers (const GMatchInfo *match, ScEntries *entries, GError **error)
{
  ScColor color = { 0 };

  for (int c = 0; c < 3; c++)
    {
      g_autofree char *digits = g_match_info_fetch (match, c + 1);
      guint64 value = 0;

      if (!g_ascii_string_to_unsigned (digits, 10, 0, 255, &value, NULL))
        return sc_fail (error, _ ("This is not three numbers from 0 to 255"));
      color.v[c] = (float) value;
    }
  return sc_entries_add (entries, color, error);
}

/* Three numbers, then perhaps a name. A fourth may be alpha, an index or another color's start. */
static gboolean
read_numbers (const char *line, const GMatchInfo *match, ScEntries *entries, GError **error)
{
  int end = 0;

  g_match_info_fetch_pos (match, 0, NULL, &end);
  if (matches ("^\\W*\\d+($|[^\\w#])|\\d+" GAP "\\d+" GAP "\\d", line + end)
      && !matches ("^\\W*#", line + end))
    return sc_fail (error, _ ("This is not three numbers from 0 to 255"));
  return add_numbers (match, entries, error);
}

static gboolean
add_hex (const char *word, gboolean alpha_first, ScEntries *entries, GError **error)
{
  gboolean is_css = word[0] == '#';
  const char *digits = word + (is_css ? 1 : matches ("^0x", word) ? 2 : 0);
  gboolean has_alpha = strlen (digits) == 8;
  const char *alpha = !has_alpha ? "ff" : is_css ? digits + 6 : digits;
  g_autofree char *opaque = g_strndup (digits + (has_alpha && !is_css ? 2 : 0), 6);
  ScColor color = { 0 };

  /* Only an alpha of FF shows which end it is at. */
  if (!matches ("^ff", alpha) && (is_css || !alpha_first))
    return sc_fail (error, _ ("Write “%s” with six digits, without its alpha"), word);
  sc_color_parse (opaque, &color);
  return g_str_has_prefix (alpha, "00") || sc_entries_add (entries, color, error);
}

/* Hex colors and rgb(), with any names between them, up to a remark. */
static gboolean
read_words (const char *line, gboolean alpha_first, ScEntries *entries, GError **error)
{
  gboolean has_marked = matches ("^[^;/]*(#" HEX "{3}|rgba?\\()", line), has_name = FALSE;
  int found = 0;

  for (const char *at = line; *(at += strspn (at, WORD_ENDS)) != '\0';)
    {
      g_autoptr (GMatchInfo) match = NULL;
      g_autofree char *word = g_strndup (at, 1 + strcspn (at + 1, WORD_ENDS "#/"));
      gboolean is_css = g_regex_match (compile ("^" CSS_COLOR), at, G_REGEX_MATCH_DEFAULT, &match);

      /* Three bare digits may well be part of a name, as in "red 500". */
      gboolean is_color = is_css
                          || (matches ("^" HEX_COLOR "$", word)
                              && (matches ("^(#|0x|.{6})", word) || !(has_marked || has_name))
                              && !((found > 0 || has_name) && matches ("^" HEX_WORD "$", word)));
      const char *gap = at;

      while (gap > line && strchr (WORD_ENDS, gap[-1]) != NULL && *--gap != ';')
        continue;
      if (g_str_has_prefix (at, "//") || g_str_equal (word, "#")
          || (*gap == ';' && !is_color && found > 0))
        break;
      if (!is_color && matches ("^#(.*\\d|" HEX "{4})|^rgba?$", word)
          && !matches ("^#\\d\\d?$", word))
        return fail_unknown (error);
      if (is_color
          && !(is_css ? add_numbers (match, entries, error)
                      : add_hex (word, alpha_first, entries, error)))
        return FALSE;
      found += is_color;
      has_name |= !is_color;
      at += is_css ? strcspn (at, ")") : strlen (word);
    }
  return found > 0 || line[strspn (line, WORD_ENDS)] == '\0' || fail_unknown (error);
}

gboolean
sc_read_typed_line (const char *line, gboolean alpha_first, ScEntries *entries, GError **error)
{
  g_autoptr (GMatchInfo) match = NULL;
  gboolean is_spaced_color = matches ("^#\\s+(?!" HEX_WORD ")" HEX "{6}[\\s,;]*$", line);

  if (!is_spaced_color && is_comment (line))
    return TRUE;
  if (is_spaced_color || matches ("^#?" HEX_WORD ":?\\s+(?!" HEX_COLOR "\\b)[a-z]", line))
    return sc_fail (error, _ ("This may be a color or a comment. Start a comment with “;”"));
  if (g_regex_match (compile (THREE_NUMBERS), line, G_REGEX_MATCH_DEFAULT, &match))
    return read_numbers (line, match, entries, error);
  if (matches ("^\\W?(?<!#)\\d{1,3}" GAP "\\d[\\d.]{0,4}($|\\W)", line))
    return sc_fail (error, _ ("This is not three numbers from 0 to 255"));
  return read_words (line, alpha_first, entries, error);
}
