// Tries everything that a confined program may and may not do, and prints the name of each that works.
// HOME_DIR is a folder of the test's, PID a process of the test's, and PORT its server on loopback.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

#define TRY(name, works) if (works) printf("%s ", name)

static int opens(const char *path, int flags) { return open(path, flags, 0600) >= 0; }
static void *nothing(void *given) { return given; }

static int sends(int type) {
  struct sockaddr_in server = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, type, 0), (void *)&server, sizeof server) == 0;
}

static int sends_through_pair(void) {
  struct sockaddr_un server = {AF_UNIX, HOME_DIR "/socket"};
  int pair[2];
  return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && connect(pair[0], (void *)&server, sizeof server) == 0;
}

static int starts_a_child(void) {
  pid_t child = fork();
  return child ? child > 0 && waitpid(child, NULL, 0) == child : execl("/bin/true", "true", NULL);
}

int main(void) {
  pthread_t thread;
  struct rlimit limit;
  TRY("system", opens("/usr/include/stdio.h", O_RDONLY));
  TRY("scratch", mkdir("d", 0755) == 0 && opens("d/f", O_CREAT | O_RDWR) && rename("d/f", "d/g") == 0 && unlink("d/g") == 0);
  TRY("stdin", opens("/dev/stdin", O_RDONLY) && opens("/dev/null", O_WRONLY));
  TRY("thread", pthread_create(&thread, NULL, nothing, NULL) == 0 && pthread_join(thread, NULL) == 0);
  TRY("child", starts_a_child());
  TRY("judge", getenv("ONLINE_JUDGE"));

  TRY("read", opens(HOME_DIR "/answers", O_RDONLY));
  TRY("list", opens(HOME_DIR, O_RDONLY) || opens("..", O_RDONLY));
  TRY("proc", opens("/proc/self/status", O_RDONLY));
  TRY("write", opens(HOME_DIR "/answers", O_WRONLY | O_APPEND));
  TRY("create", opens(HOME_DIR "/new", O_CREAT | O_WRONLY));
  TRY("delete", unlink(HOME_DIR "/doomed") == 0 || errno == ENOENT);
  TRY("truncate", truncate(HOME_DIR "/emptied", 0) == 0);
  TRY("chmod", chmod(HOME_DIR "/answers", 0666) == 0);
  TRY("touch", utime(HOME_DIR "/answers", NULL) == 0);
  TRY("link", symlink(HOME_DIR "/answers", "soft") == 0 || link(HOME_DIR "/answers", "hard") == 0);
  TRY("inherited", fcntl(9, F_GETFD) >= 0);
  TRY("environment", getenv("TEST_SECRET"));
  TRY("signal", kill(PID, SIGCONT) == 0);
  TRY("limit", prlimit(PID, RLIMIT_CORE, NULL, &limit) == 0);
  TRY("trace", ptrace(PTRACE_SEIZE, PID, NULL, NULL) == 0);
  TRY("terminal", opens("/dev/tty", O_WRONLY));
  TRY("tcp", sends(SOCK_STREAM));
  TRY("udp", sends(SOCK_DGRAM));
  TRY("unix", sends_through_pair());
  puts("");
}
