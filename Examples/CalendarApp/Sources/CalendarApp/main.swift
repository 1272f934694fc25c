import CGtk
import CalKit
import Foundation

// The app opens the store of `cal-tool`, and takes its settings from the environment. See docs/apps.md.
let environment = ProcessInfo.processInfo.environment
let zones = ZoneDatabase()

do {
    let zone = Zone.current
    let parser = DateParser(now: Date(), zone: zone, zones: zones)
    let fixedNow = try environment["CAL_TOOL_NOW"].map(parser.moment)?.date(in: zone, defaultDay: parser.today)
    let model = try CalendarModel(
        store: EventStore(at: EventStore.defaultLocation(environment: environment), zones: zones), zone: zone,
        locale: .current,
        system: CalendarSystem(name: environment["CALENDAR_SYSTEM"] ?? "gregorian"),
        secondZone: environment["SECOND_TZ"].map(zones.zone(named:)), now: { fixedNow ?? Date() })

    // CalKit reads the locale by itself, also where the system has not generated it.
    gtk_disable_setlocale()
    g_set_prgname("CalendarApp")
    gtk_init()
    gtk_widget_set_default_direction(model.locale.isRightToLeft ? GTK_TEXT_DIR_RTL : GTK_TEXT_DIR_LTR)

    let window = Window(model)
    gtk_window_present(window.widget.c())
    while g_list_model_get_n_items(gtk_window_get_toplevels()) > 0 {
        g_main_context_iteration(nil, 1)
    }
    model.finishWriting()
} catch {
    FileHandle.standardError.write(Data("CalendarApp: \(error.localizedDescription)\n".utf8))
    exit(EXIT_FAILURE)
}
