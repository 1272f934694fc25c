import CalEvents

/// Holds nothing and keeps nothing, for an import that is only to be reported.
package struct NoStorage: ItemStorage {
    package init() {}

    package func header(named _: String) -> CalendarHeader? { nil }
    package func save(_: CalendarHeader) {}
    package func calendars(onceNamed _: Set<String>) -> [String: String] { [:] }
    package func removeIfEmpty(calendar _: String) {}

    package var owner: OwnAddresses { OwnAddresses() }
    package func likenesses() -> Likenesses { Likenesses() }

    package func hasItems() -> Bool { false }
    package func holders(of _: String) -> [Holder] { [] }
    package func item(uid _: String, in _: String) -> HeldItem? { nil }
    package func forEachUID(in _: Set<String>, _: (String, String) -> Void) {}

    package static func prepare(_: CalendarItem) {}
    package func put(_: Void, in _: String, fingerprint _: Int?, isNew _: Bool) -> String { "" }
    package func setFingerprint(_: Int, uid _: String, in _: String) {}
    package func remove(uid _: String, from _: String) {}
}
