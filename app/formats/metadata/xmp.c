#include "app/formats/metadata/xmp.h"

#include <libxml/parser.h>
#include <libxml/tree.h>

#include "app/formats/metadata/iptc.h"

#define RDF "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
#define DC "http://purl.org/dc/elements/1.1/"
#define PHOTOSHOP "http://ns.adobe.com/photoshop/1.0/"
#define EMPTY_PACKET                                                                               \
  "<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF xmlns:rdf='" RDF "'>"                              \
  "<rdf:Description rdf:about=''/></rdf:RDF></x:xmpmeta>"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlBuffer, xmlBufferFree)

/* Patterns of the properties that are kept, and of those among them that name a place. */
static const struct
{
  const char *uri, *kept, *places;
} schemas[] = {
  { DC, "^(?!format)", "^coverage" },
  { "http://ns.adobe.com/xap/1.0/", "^(CreateDate|Label|Rating)$" },
  { "http://ns.adobe.com/xap/1.0/rights/", "" },
  { "http://creativecommons.org/ns#", "" },
  { "http://ns.useplus.org/ldf/xmp/1.0/", "" },
  { "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/", "", "^(Location|CountryCode)" },
  { "http://iptc.org/std/Iptc4xmpExt/2008-02-29/", "^(?!ImageRegion)", "^Location" },
  { PHOTOSHOP,
    "^(AuthorsPosition|CaptionWriter|Credit|DateCreated|Headline|Instructions|Source|"
    "TransmissionReference|City|State|Country)$",
    "^(City|State|Country)" },
  { "http://ns.adobe.com/tiff/1.0/", "^(Artist|Copyright|ImageDescription|Make|Model)$" },
  { "http://ns.adobe.com/exif/1.0/", "^(GPS|DateTimeOriginal)", "^GPS" },
};

/* IPTC's fields under their XMP names, and the kind of list that holds each. */
static const struct
{
  int field;
  const char *uri, *prefix, *name, *list;
} twins[] = {
  { SC_IPTC_TITLE, DC, "dc", "title", "Alt" },
  { SC_IPTC_KEYWORD, DC, "dc", "subject", "Bag" },
  { SC_IPTC_CREATOR, DC, "dc", "creator", "Seq" },
  { SC_IPTC_COPYRIGHT, DC, "dc", "rights", "Alt" },
  { SC_IPTC_CAPTION, DC, "dc", "description", "Alt" },
  { SC_IPTC_INSTRUCTIONS, PHOTOSHOP, "photoshop", "Instructions" },
  { SC_IPTC_CREDIT, PHOTOSHOP, "photoshop", "Credit" },
  { SC_IPTC_SOURCE, PHOTOSHOP, "photoshop", "Source" },
  { SC_IPTC_CITY, PHOTOSHOP, "photoshop", "City" },
  { SC_IPTC_STATE, PHOTOSHOP, "photoshop", "State" },
  { SC_IPTC_COUNTRY, PHOTOSHOP, "photoshop", "Country" },
};

static gboolean
is_named (const xmlNode *node, const char *uri, const char *name)
{
  return node->type == XML_ELEMENT_NODE && node->ns != NULL
         && xmlStrEqual (node->ns->href, BAD_CAST uri) && xmlStrEqual (node->name, BAD_CAST name);
}

static xmlNode *
find_child (const xmlNode *parent, const char *uri, const char *name)
{
  xmlNode *child = parent->children;

  while (child != NULL && !is_named (child, uri, name))
    child = child->next;
  return child;
}

static gboolean
is_kept (const xmlNs *schema, const xmlChar *name, gboolean keep_location)
{
  for (gsize i = 0; schema != NULL && i < G_N_ELEMENTS (schemas); i++)
    if (xmlStrEqual (schema->href, BAD_CAST schemas[i].uri))
      return g_regex_match_simple (schemas[i].kept, (const char *) name, G_REGEX_RAW, 0)
             && (keep_location || schemas[i].places == NULL
                 || !g_regex_match_simple (schemas[i].places, (const char *) name, G_REGEX_RAW, 0));
  return FALSE;
}

static xmlNode *
add_property (xmlNode *description, const xmlChar *uri, const xmlChar *prefix, const xmlChar *name)
{
  xmlNode *property = xmlNewChild (description, NULL, name, NULL);

  xmlSetNs (property, xmlNewNs (property, uri, prefix));
  return property;
}

/* A property is either a child or an attribute of its description. */
static void
copy_properties (xmlNode *to, xmlNode *from, gboolean keep_location)
{
  for (xmlAttr *attribute = from->properties; attribute != NULL; attribute = attribute->next)
    if (is_kept (attribute->ns, attribute->name, keep_location) && attribute->children != NULL)
      xmlNodeAddContent (
          add_property (to, attribute->ns->href, attribute->ns->prefix, attribute->name),
          attribute->children->content);
  for (xmlNode *child = xmlFirstElementChild (from); child != NULL;
       child = xmlNextElementSibling (child))
    if (is_kept (child->ns, child->name, keep_location))
      xmlAddChild (to, xmlDocCopyNode (child, to->doc, TRUE));
}

static void
copy_packet (xmlNode *description, GBytes *xmp, gboolean keep_location)
{
  /* Packets often end in zeros or other padding. */
  g_autoptr (xmlDoc) packet = xmlReadMemory (
      g_bytes_get_data (xmp, NULL), (int) MIN (g_bytes_get_size (xmp), G_MAXINT), NULL, NULL,
      XML_PARSE_RECOVER | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING
          | XML_PARSE_NOBLANKS);
  xmlNode *root = packet != NULL ? xmlDocGetRootElement (packet) : NULL;
  xmlNode *rdf = root == NULL || is_named (root, RDF, "RDF") ? root : find_child (root, RDF, "RDF");

  for (xmlNode *child = rdf != NULL ? rdf->children : NULL; child != NULL; child = child->next)
    if (is_named (child, RDF, "Description"))
      copy_properties (description, child, keep_location);
}

static void
add_twins (xmlNode *description, GBytes *iptc)
{
  for (gsize i = 0; i < G_N_ELEMENTS (twins); i++)
    {
      g_auto (GStrv) texts = sc_iptc_get_texts (iptc, twins[i].field);

      if (texts[0] == NULL || find_child (description, twins[i].uri, twins[i].name) != NULL)
        continue;

      xmlNode *property = add_property (description, BAD_CAST twins[i].uri,
                                        BAD_CAST twins[i].prefix, BAD_CAST twins[i].name);
      xmlNode *list = twins[i].list != NULL
                          ? xmlNewChild (property, description->ns, BAD_CAST twins[i].list, NULL)
                          : NULL;
      gboolean has_one = list == NULL || g_str_equal (twins[i].list, "Alt");

      for (GStrv text = texts; *text != NULL && (text == texts || !has_one); text++)
        {
          xmlNode *item = list != NULL ? xmlNewChild (list, NULL, BAD_CAST "li", NULL) : property;

          /* XML has no way to write most control characters. */
          for (char *letter = *text; *letter != '\0'; letter++)
            *letter =
                g_ascii_iscntrl (*letter) && strchr ("\t\n\r", *letter) == NULL ? ' ' : *letter;
          xmlNodeAddContent (item, BAD_CAST * text);
          if (list != NULL && has_one)
            xmlNodeSetLang (item, BAD_CAST "x-default");
        }
    }
}

GBytes *
sc_xmp_for_export (GBytes *xmp, GBytes *iptc, gboolean keep_location)
{
  if (xmp == NULL && iptc == NULL)
    return NULL;

  g_autoptr (xmlDoc) packet = xmlReadDoc (BAD_CAST EMPTY_PACKET, NULL, "UTF-8", 0);
  g_autoptr (xmlBuffer) text = xmlBufferCreate ();
  xmlNode *root = xmlDocGetRootElement (packet), *description = root->children->children;

  if (xmp != NULL)
    copy_packet (description, xmp, keep_location);
  add_twins (description, iptc);
  if (description->children == NULL)
    return NULL;
  xmlBufferCCat (text, "<?xpacket begin='\xef\xbb\xbf' id='W5M0MpCehiHzreSzNTczkc9d'?>\n");
  xmlNodeDump (text, packet, root, 0, TRUE);
  xmlBufferCCat (text, "\n<?xpacket end='r'?>");
  return g_bytes_new (xmlBufferContent (text), xmlBufferLength (text));
}
