#include <cairo-pdf.h>
#include <gtk/gtk.h>

// Swift cannot call functions that take any number of arguments.

static inline void describe_widget(GtkWidget *widget, const char *label, const char *value, gboolean is_selected) {
    gtk_accessible_update_property(
        GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, value, -1);
    gtk_accessible_update_state(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_STATE_SELECTED, is_selected, -1);
}

static inline void prefer_dark_theme(gboolean is_dark) {
    g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", is_dark, NULL);
}
