import CalSupport

// What is asked of a word that the user typed.
extension String {
    var isURL: Bool {
        ["http://", "https://", "webcal://", "webcals://"].contains(where: lowercased().hasPrefix)
    }

    /// The advice for a mistyped name: the nearest candidate, or else `fallback`.
    func suggestion(from candidates: [String], prefix: String = "", else fallback: String) -> String {
        guard let candidate = nearest(in: candidates) else { return fallback }
        return "did you mean \(prefix)\(candidate)?"
    }
}
