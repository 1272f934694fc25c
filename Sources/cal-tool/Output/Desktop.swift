import CalSupport

/// The programs by which the desktop shows a notification or a web page. Texts are their arguments, and never part of
/// a shell's command.
struct Desktop {
    let environment: [String: String]

    /// `nil` where there is no `notify-send`.
    func notification(_ title: String, body: String) -> ShellCommand? {
        let folders = environment["PATH", default: ""].split(separator: ":").filter { $0.hasPrefix("/") }
        guard let program = folders.map({ "\($0)/notify-send" }).first(where: { FileSystem.kind(of: $0) == .file })
        else { return nil }

        // The title is plain text. The body is markup, in which `notify-send` also reads backslashes.
        let escapes: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\"]
        let markup = body.unicodeScalars.map { escapes[$0] ?? String($0) }.joined()
        return ShellCommand(program: program, arguments: ["--app-name=cal-tool", "--", title, markup])
    }

    func open(link: String) throws {
        let opener = environment["BROWSER"].flatMap { $0.split(separator: ":").first }.map(String.init) ?? "xdg-open"
        let command = ShellCommand(program: "/usr/bin/env", arguments: [opener, link], isDetached: true)
        if let status = try command.start(environment: environment).status(within: .milliseconds(200)), status != 0 {
            throw Failure.failed("\(opener) cannot open \(link); set BROWSER to a program that can")
        }
    }
}
