import Foundation

extension Zone {
    /// The zone that `TZ` names, or else the system's.
    ///
    /// Each use reads it anew, so keep the value, and ask again when the system's zone changes.
    public static var current: Zone {
        Zone(environment: ProcessInfo.processInfo.environment)
    }

    init(environment: [String: String]) {
        let database = ZoneDatabase(environment: environment)
        if let setting = environment["TZ"], let named = try? database.zone(forSetting: setting) {
            self = named
            return
        }

        // An app in a sandbox may not be allowed to read the system's file.
        self = database.systemZone ?? Zone(TimeZone.current, in: database)
    }
}
