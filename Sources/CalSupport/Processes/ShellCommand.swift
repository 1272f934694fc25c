import Foundation

/// A command for `sh -c`. Unless it is detached, it can ask for a passphrase on this process's terminal.
///
/// A status is the command's exit code, or 128 plus the signal that ended it.
package struct ShellCommand: Sendable {
    /// Its text leaves the command out, which may hold a secret.
    package struct Failure: Error, CustomStringConvertible {
        package let description: String

        fileprivate init(_ description: String) {
            self.description = description
        }

        fileprivate init(code: Int32) {
            description = "cannot run the command: \(String(cString: strerror(code)).lowercased())"
        }
    }

    /// A command that was started.
    package struct Job: Sendable {
        fileprivate let child: pid_t

        /// The status, if it ends within `timeout`. Once there has been one, the job must not be used again.
        package func status(within timeout: Duration = .zero) throws -> Int32? {
            let deadline = ContinuousClock.now + timeout
            var pause: Int32 = 1
            while true {
                if let status = try ShellCommand.reap(child, options: WNOHANG) { return status }
                guard .now < deadline else { return nil }
                poll(nil, 0, pause)
                pause = min(2 * pause, ShellCommand.pollMilliseconds)
            }
        }
    }

    private static let shell = "/bin/sh"
    private static let pollMilliseconds: Int32 = 50

    #if canImport(Darwin)
        private static let newSession: Int32 = POSIX_SPAWN_SETSID
    #else
        /// `POSIX_SPAWN_SETSID`, which Glibc declares only under `_GNU_SOURCE`.
        private static let newSession: Int32 = 0x80
    #endif

    #if canImport(Darwin) && !os(macOS)
        /// iOS declares `posix_spawn`, but lets no app use it.
        private static let canStartPrograms = false
    #else
        private static let canStartPrograms = true
    #endif

    /// The program's path, and then its arguments.
    private let words: [String]
    private let isDetached: Bool

    /// A detached command has no terminal and no input, and what it prints goes nowhere unless it is collected.
    package init(_ command: String, isDetached: Bool = false) {
        words = [Self.shell, "-c", command]
        self.isDetached = isDetached
    }

    /// A program with its arguments, which no shell reads.
    package init(program path: String, arguments: [String], isDetached: Bool = false) {
        words = [path] + arguments
        self.isDetached = isDetached
    }

    /// Starts it without input, and does not wait. With `output`, what it prints goes there.
    package func start(environment: [String: String], output: OpenFile? = nil) throws -> Job {
        Job(child: try spawn(environment: environment, output: output?.descriptor, hasInput: false))
    }

    /// Runs it with this process's three streams.
    package func run(environment: [String: String]) throws -> Int32 {
        try wait(for: try spawn(environment: environment, output: nil))
    }

    /// Runs it with `input` to read. What it prints goes to standard error, or if it is detached nowhere.
    package func run(input: [UInt8], environment: [String: String]) throws -> Int32 {
        let pipe = Pipe()
        let ends = [pipe.fileHandleForReading, pipe.fileHandleForWriting]
        for end in ends {
            _ = fcntl(end.fileDescriptor, F_SETFD, FD_CLOEXEC)
        }

        let output = isDetached ? nil : STDERR_FILENO
        let child = try spawn(environment: environment, output: output, input: ends[0].fileDescriptor)
        try ends[0].close()
        let written = Result { try ends[1].write(contentsOf: input) }
        try ends[1].close()

        let status = try wait(for: child)
        guard status != 0 || (try? written.get()) != nil else { throw Failure("the command does not read its input") }
        return status
    }

    /// Runs it and collects what it prints. It is ended, and fails, if that is more than `limit` bytes.
    package func output(limit: Int, environment: [String: String]) throws -> (status: Int32, bytes: [UInt8]) {
        var ends: [Int32] = [-1, -1]
        guard pipe(&ends) == 0 else { throw Failure(code: errno) }
        defer { close(ends[0]) }
        for end in ends {
            _ = fcntl(end, F_SETFD, FD_CLOEXEC)
        }

        let spawned = Result { try spawn(environment: environment, output: ends[1]) }
        close(ends[1])
        return try collect(from: ends[0], of: try spawned.get(), limit: limit)
    }

    /// An agent that the command starts may keep the pipe open, so the command's exit also ends the reading.
    private func collect(from pipe: Int32, of child: pid_t, limit: Int) throws -> (status: Int32, bytes: [UInt8]) {
        var bytes: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: 1 << 14)
        var status: Int32?

        while bytes.count <= limit {
            var watched = pollfd(fd: pipe, events: Int16(POLLIN), revents: 0)
            let ready = poll(&watched, 1, status == nil ? Self.pollMilliseconds : 0)
            if ready < 0, errno == EINTR { continue }
            guard ready > 0 else {
                if let status { return (status, bytes) }
                status = try Self.reap(child, options: WNOHANG)
                continue
            }

            let count = read(pipe, &chunk, chunk.count)
            if count < 0, errno == EINTR { continue }
            guard count > 0 else { return (try status ?? wait(for: child), bytes) }
            bytes += chunk[..<count]
        }

        if status == nil {
            kill(child, SIGKILL)
            _ = try wait(for: child)
        }
        throw Failure("the command prints more than \(limit.counted("byte"))")
    }

    private func spawn(environment: [String: String], output: Int32?, input: Int32? = nil, hasInput: Bool = true) throws
        -> pid_t
    {
        guard Self.canStartPrograms else { throw Failure("this system lets no app run a command") }
        guard !words.contains(where: { $0.utf8.contains(0) }) else { throw Failure(code: EINVAL) }

        #if canImport(Darwin)
            var actions: posix_spawn_file_actions_t?
            var attributes: posix_spawnattr_t?
        #else
            var actions = posix_spawn_file_actions_t()
            var attributes = posix_spawnattr_t()
        #endif
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
        }
        if let output {
            posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)
        } else if isDetached {
            posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0)
        }

        var flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF
        if let input {
            posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)
        } else if isDetached || !hasInput {
            posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
        }
        if isDetached {
            flags |= Self.newSession
            posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0)
        }

        // A child would inherit the signals that this process blocks or ignores.
        var blocked = SignalMask.set(of: [])
        var restored = SignalMask.set(of: [SIGPIPE, SIGXFSZ])
        posix_spawnattr_setsigmask(&attributes, &blocked)
        posix_spawnattr_setsigdefault(&attributes, &restored)
        posix_spawnattr_setflags(&attributes, Int16(flags))

        let arguments = words.map { (word: String) in strdup(word) }
        // The password is for this program's one login, whatever the child is.
        let variables = environment.filter { $0.key != "CAL_TOOL_PASSWORD" }.map { strdup("\($0.key)=\($0.value)") }
        defer {
            for text in arguments + variables {
                free(text)
            }
        }

        var child: pid_t = 0
        let code = posix_spawn(&child, words[0], &actions, &attributes, arguments + [nil], variables + [nil])
        guard code == 0 else { throw Failure(code: code) }
        return child
    }

    private func wait(for child: pid_t) throws -> Int32 {
        while true {
            if let status = try Self.reap(child, options: 0) { return status }
        }
    }

    /// The status, if the child has ended.
    private static func reap(_ child: pid_t, options: Int32) throws -> Int32? {
        var raw: Int32 = 0
        let result = waitpid(child, &raw, options)
        guard result >= 0 || errno == EINTR else { throw Failure(code: errno) }
        guard result == child else { return nil }

        let signal = raw & 0x7F
        return signal == 0 ? raw >> 8 & 0xFF : 128 + signal
    }
}
