#include "ui/window/count-commands.h"

#include "app/workspace/counting.h"
#include "app/workspace/paging.h"

void
sc_command_keep_finds (ScShell *shell)
{
  sc_counting_keep_finds (sc_shell_get_session (shell));
}

static void
step_page (ScShell *shell, int steps)
{
  int page, channel;

  sc_paging_get_wish (sc_shell_get_session (shell), &page, &channel);
  sc_paging_show_page (sc_shell_get_session (shell),
                       CLAMP (page + steps, 1, sc_shell_get_document (shell)->image->n_pages));
}

void
sc_command_previous_page (ScShell *shell)
{
  step_page (shell, -1);
}

void
sc_command_next_page (ScShell *shell)
{
  step_page (shell, 1);
}

void
sc_command_next_channel (ScShell *shell)
{
  int count = sc_image_get_channels (sc_shell_get_document (shell)->image)->format.colors;
  int page, channel;

  sc_paging_get_wish (sc_shell_get_session (shell), &page, &channel);
  if (count > 1)
    sc_paging_show_channel (sc_shell_get_session (shell), (channel + 1) % (count + 1));
}
