/*
 * The Redis link: publish and subscribe, and nothing stored. It never blocks and reconnects by
 * itself. Any thread may call it; callbacks run on the default main context.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Rung after a commit that added events. */
#define TOPIC_EVENTS "cterm:events"
/* Rung after a commit that left work for a conductor. */
#define TOPIC_WORK "cterm:work"
/* An engine may have lost viewers or frames, so viewers should attach again. */
#define TOPIC_RESYNC "cterm:resync"
/* Carries a user's id: every engine drops that user's viewers. */
#define TOPIC_REVOKE "cterm:revoke"

typedef struct Bus Bus;

typedef void (*BusReceive)(const char *topic, const char *text, gsize length, void *data);
/* Runs each time that the link is up and Redis has confirmed every subscription. */
typedef void (*BusReady)(void *data);

/* CTERM_REDIS is a socket path or HOST:PORT; CTERM_REDIS_PASSWORD_FILE is optional. */
Bus *bus_new(BusReady ready, void *data);
bool bus_is_ready(Bus *bus);

/* A topic has one receiver. `confirmed`, if given, runs once Redis has the subscription. */
void bus_subscribe(Bus *bus, const char *topic, BusReceive receive, BusReady confirmed, void *data);
void bus_unsubscribe(Bus *bus, const char *topic);

/* False if the link is down or backed up, and so nothing was sent. */
bool bus_publish(Bus *bus, const char *topic, const char *text, gsize length);
void bus_ring(Bus *bus, const char *topic);
