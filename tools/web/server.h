#pragma once

#include <memory>
#include <optional>
#include <span>
#include <thread>

#include "core/base/builtin.h"
#include "tools/records/record.h"
#include "tools/web/books.h"
#include "tools/web/library.h"
#include "tools/web/search_queue.h"

namespace httplib {
class Server;
}

namespace tablut {

/// The files of `page/`.
std::span<const BuiltinFile> page_files();

struct ServerOptions {
  int port = 0;                      ///< 0 for any that is free.
  Rules rules;                       ///< For a page that has no game yet.
  std::optional<RecordedGame> game;  ///< For the page to open, checked under those rules.
  RulesChoice choice;                ///< For the files of others in the library.
  SearchOptions search;
  std::filesystem::path library;  ///< The folder for the page's games; the usual one if empty.
  /// The user's own book, if there is one. With no `search.analyzer.book`, the page has none at
  /// all.
  std::filesystem::path book;
};

/// Serves the board on 127.0.0.1, on threads of its own, for as long as it lives.
class WebServer {
 public:
  /// Throws std::runtime_error if it cannot listen on the port.
  explicit WebServer(const ServerOptions& options);
  ~WebServer();
  WebServer(const WebServer&) = delete;
  WebServer& operator=(const WebServer&) = delete;

  [[nodiscard]] int port() const { return port_; }

 private:
  Library library_;
  std::shared_ptr<Books> books_;
  Searches searches_;
  SearchQueue queue_;
  std::atomic<bool> stopping_ = false;
  std::unique_ptr<httplib::Server> http_;
  int port_;
  std::jthread listener_;
  std::jthread reader_;
};

}  // namespace tablut
